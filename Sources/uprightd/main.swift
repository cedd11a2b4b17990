import UprightLinux
import UprightService

runDaemon(arguments: Process.arguments())
