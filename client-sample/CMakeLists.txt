# The clients, which link the protocol and nothing of the server.
