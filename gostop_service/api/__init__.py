"""The API. Handlers validate, call and answer; only `grpc_binding` and `server` know of gRPC."""
