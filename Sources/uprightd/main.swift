import UprightProtocol
import UprightService

DaemonOptions.command.main(version: uprightVersion)
