import UprightLinux
import UprightTools

Process.exit(MonitorSensor.run(Process.arguments()))
