"""Many nodes on one PostgreSQL: who owns which table, forwarding, and takeover.

`member` keeps this node's lease and takes over tables that have no owner. `roster` is its picture
of the other nodes. `router` sends each call to the node that must answer it, through `peers`, to
that node's `peer_server`. `venue` lets quick match and the lobby reach every node's tables.
"""
