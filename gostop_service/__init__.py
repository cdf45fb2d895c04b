"""A Go-Stop server and its client. Programs use `gostop_service.client` and `.v1`."""
