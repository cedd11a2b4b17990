import UprightTools

MonitorSensor.command.mainAsTool()
