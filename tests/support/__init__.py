"""What tests share: a clock they control, servers, and players who use the raw API."""
