from pinochle_client.ssh.cli import main

main()
