import UprightLinux
import UprightProtocol

/// A tablet-mode switch that the machine has of its own.
package enum FirmwareSwitch {
    /// The name of one, if there is any. libinput obeys only the first switch, so ours cannot serve beside it.
    package static func name() -> String? {
        TabletModeSwitch.all().map(\.name).first { $0 != Hinge.switchName }
    }
}
