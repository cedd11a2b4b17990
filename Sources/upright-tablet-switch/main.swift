import UprightProtocol
import UprightTabletSwitch

SwitchService.command.main(version: uprightVersion)
