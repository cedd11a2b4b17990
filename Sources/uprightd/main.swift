import Linux
import SensorService

runDaemon(arguments: Process.arguments())
