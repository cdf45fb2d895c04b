"""The server's moving parts, as handlers see them."""

from gostop_service.api.gate import Gate
from gostop_service.api.service import Call
from gostop_service.api.streams import Streams
from gostop_service.context import Context
from gostop_service.errors import RefusedError, invalid_field
from gostop_service.players.sessions import Sessions
from gostop_service.players.studio import Studio
from gostop_service.tables import private
from gostop_service.tables.matchmaker import Matchmaker
from gostop_service.tables.table import Table
from gostop_service.tables.venue import Venue


class Parts:
    def __init__(self, context: Context, venue: Venue) -> None:
        self.context = context
        self.sessions = Sessions(context)
        self.studio = Studio(context.settings, context.clock)
        self.gate = Gate(context, self.sessions)
        self.streams = Streams(context)
        self.venue = venue
        self.hall = venue.hall
        self.matchmaker = Matchmaker(context, venue)

    def shut_out(self, player_id: str, token_hashes: list[bytes], why: RefusedError) -> None:
        """Make tokens that the store no longer honours stop working now, in open calls too."""
        self.sessions.forget(token_hashes)
        for token_hash in token_hashes:
            self.matchmaker.refuse(player_id, token_hash, why)
            self.streams.end(player_id, why, token_hash)

    def table_by_code(self, call: Call, code: str) -> Table:
        """Look up an invite code. Wrong guesses count against the player and their address."""
        if not code.strip():
            raise invalid_field("invite_code", "is required")
        keys = self.check_guess(call)
        try:
            return private.find(self.hall, code)
        except RefusedError:
            for key in keys:
                self.gate.guesses.spend(key)
            raise

    def check_guess(self, call: Call) -> list[str]:
        """Refuse a caller who has no guesses left, or return the buckets that they spend from."""
        keys = [key for key in (call.player_id, self.gate.address_key(call)) if key]
        for key in keys:
            self.gate.guesses.check(key)
        return keys
