from pinochle_client.web.cli import main

main()
