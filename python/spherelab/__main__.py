from spherelab_command import main

main()
