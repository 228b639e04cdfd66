"""How much one client may ask of the server."""

HELLO_SECONDS = 10
FRAME_SECONDS = 10
STUCK_SECONDS = 30
REQUEST_BURST, REQUEST_RATE = 200, 50
FLOOD_BURST, FLOOD_RATE = 200, 5  # of requests refused for their rate, before the connection is closed
CHAT_BURST, CHAT_RATE = 10, 1
READ_AHEAD = 64  # requests that wait behind a question to the expert, before it is given up
UNSENT_FRAMES = 200  # waiting for a reader that lags, before it is closed
GUESS_BURST, GUESS_RATE = 30, 0.5  # the burst is a party's slips, since it may share one address
CONNECTIONS = 10_000
CONNECTIONS_PER_ADDRESS = 512  # a party behind one router, or the gateways on another machine
SPARE_DESCRIPTORS = 32  # for the store, the listeners, and telling one more client that there is no room
