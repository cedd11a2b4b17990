import Linux
import UprightTools

Process.exit(MonitorSensor.run(Array(CommandLine.arguments.dropFirst())))
