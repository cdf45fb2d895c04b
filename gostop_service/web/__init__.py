"""The API over HTTP, for browsers and curl, and the page that plays on it."""
