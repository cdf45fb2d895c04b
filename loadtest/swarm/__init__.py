"""The half of the load test that runs inside Locust, on gevent. It never imports gRPC."""
