"""The messages and stubs of the gostop.v1 API, generated from its protos."""
