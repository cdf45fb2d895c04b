"""The server beside a bare gRPC relay, under the same load: `python -m loadtest.bench`."""
