import SensorService

runDaemon(arguments: CommandLine.arguments.dropFirst())
