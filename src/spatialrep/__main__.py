from spatialrep.cli import main

main()
