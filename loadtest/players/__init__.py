"""The half of the load test that plays: a child of Locust, on asyncio and our own client."""
