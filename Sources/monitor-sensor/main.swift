import Linux
import UprightTools

Process.exit(MonitorSensor.run(Process.arguments()))
