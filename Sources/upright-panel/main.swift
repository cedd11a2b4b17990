// Tells udev how a panel is mounted. DRM has that only behind the card's node, which the daemon may not open.

import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

/// The edge of the panel that is up when the case is upright, for a value of DRM's `panel orientation`.
///
/// The kernel's names have the same sense: with "Left Side Up", the panel's left side is at the top of the case.
func upperEdge(forPanelOrientation value: String?) -> String? {
    switch value {
    case "Normal": "normal"
    case "Left Side Up": "left-up"
    case "Upside Down": "bottom-up"
    case "Right Side Up": "right-up"
    default: nil
    }
}

Command(
    name: "upright-panel", summary: "Print the udev property that says how a panel is mounted",
    details: """
        udev runs it for each built-in connector. It prints nothing if the kernel does
        not know the mounting.
        """,
    operands: .one("CONNECTOR"), example: "upright-panel card0-eDP-1"
) { arguments throws(CommandError) in
    let connector = arguments.operand
    let parts = connector.split(separator: "-", maxSplits: 1).map(String.init)
    guard parts.count == 2, parts[0].hasPrefix("card"), !connector.contains("/") else {
        throw .failed("\(connector.quoted) is not the name of a connector in /sys/class/drm.")
    }
    do throws(Errno) {
        let value = try Card(named: parts[0]).choice(of: "panel orientation", onConnector: parts[1])
        if let edge = upperEdge(forPanelOrientation: value) {
            StandardStream.output.print("UPRIGHT_PANEL_ORIENTATION=" + edge)
        }
    } catch {
        throw .failed("cannot read the connector \(connector.quoted): \(error).")
    }
    return 0
}.main(version: uprightVersion)
