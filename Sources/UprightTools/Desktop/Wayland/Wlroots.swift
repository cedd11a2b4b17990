import OrientationCore
import UprightLinux

/// A compositor with wlr output management.
final class Wlroots: Desktop {
    /// Seconds within which a compositor lists a change that it has accepted.
    private static let listingDelay: Double = 0.5

    private let session: DesktopSession
    private let outputs: WaylandOutputs
    private let niri: NiriSocket?
    private var listed: [Display] = []
    private var offsets: TransformOffsets = TransformOffsets()

    init(in session: DesktopSession, niri: NiriSocket? = nil) throws(DesktopError) {
        self.session = session
        self.niri = niri
        outputs = try WaylandOutputs(in: session)
    }

    func displays() throws(DesktopError) -> [Display] {
        listed = try outputs.displays()
        guard outputs.isManaged else {
            throw .failed("this compositor lets no program turn its screen: it has no wlr output management.")
        }
        return listed
    }

    func apply(_ changes: [DisplayChange]) throws(DesktopError) {
        try offsets.apply(changes, to: listed) { changes throws(DesktopError) in
            if let niri { try niri.configure(changes, among: listed) } else { try outputs.configure(changes) }
            listed = try outputs.displays(after: listed, within: Self.listingDelay)
            return listed
        }
    }

    /// No protocol does this. A device turns with the output that the compositor's configuration maps it to.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(DesktopError) {
        try SetupPlan(for: session, panels: panels, among: displays, devices: devices).checkTouch()
    }

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        [outputs.watched(on: loop, onChange: onChange)]
    }
}
