from pinochle_sim._cli.main import main

main()
