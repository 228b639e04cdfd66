"""How much one client may ask of the server."""

HELLO_SECONDS = 10
FRAME_SECONDS = 10
STUCK_SECONDS = 30
REQUEST_BURST = 200
REQUEST_RATE = 50
FLOOD_BURST = 200  # of requests refused for their rate, before the connection is closed
FLOOD_RATE = 5
CHAT_BURST = 10
CHAT_RATE = 1
READ_AHEAD = 64  # requests that wait behind a question to the expert, before it is given up
UNSENT_FRAMES = 200  # waiting for a reader that lags, before it is closed
GUESS_BURST = 30  # a whole party's mistyped passwords, since it may share one address
GUESS_RATE = 0.5
CONNECTIONS = 10_000
CONNECTIONS_PER_ADDRESS = 512  # a party behind one router, or the gateways on another machine
SPARE_DESCRIPTORS = 32  # for the store, the listeners, and telling one more client that there is no room
