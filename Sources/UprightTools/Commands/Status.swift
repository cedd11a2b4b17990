import OrientationCore
import UprightClient
import UprightCommandLine
import UprightProtocol
import UprightText

extension Command {
    static let status: Command = Command(
        name: "status", summary: "Show what the sensors read, and who holds the screen",
        details: "It claims each sensor for a moment, so the values are live.",
        options: [.json, .session], example: "uprightctl status --json"
    ) { arguments throws(CommandError) in
        let status = try Status(from: DaemonConnection(arguments))
        if arguments.has(.json) { Output.line(status.json.line) } else { status.show() }
        return 0
    }
}

/// The daemon's state at one moment.
private struct Status {
    private let state: DaemonState
    private var version: String?
    private var lockProgram: String?
    private var restrictions: [HeldRestriction] = []

    init(from daemon: DaemonConnection) throws(CommandError) {
        let client = SensorClient(
            on: daemon.connection, ClientRequest(claims: ClientRequest.allSensors.claims + [.hinge]))
        try daemon.run { !client.isWaiting || client.state.fault != nil }
        if let fault = client.state.fault {
            guard fault.claim != nil else { throw daemon.explain(fault) }
            Output.note("These values may be old: \(daemon.explain(fault))")
        } else if client.state.rotation == nil, client.state.has(.accelerometer) {
            // iio-sensor-proxy answers a claim before its first reading.
            try daemon.run(for: 1.5) { client.state.orientation != nil }
        }
        state = client.state
        guard state.rotation != nil else { return }
        let status = try daemon.status()
        version = status.version
        lockProgram = status.lockProgram
        restrictions = try daemon.heldRestrictions()
    }

    private var provider: DaemonConnection.Provider { state.rotation == nil ? .stock : .upright }

    var json: JSON {
        var fields: [String: JSON] = [
            "daemon": JSON(provider.rawValue), "version": JSON(version), "live": JSON(state.fault == nil),
            "rotation": state.rotation.map { .object($0.fields(on: state.panel)) } ?? .null,
            "restrictions": .array(restrictions.map(\.json)), "locked_by": JSON(lockProgram),
        ]
        for kind in state.shownKinds {
            fields[kind.rawValue] = state.fields(of: kind).map(JSON.object) ?? .null
        }
        return .object(fields)
    }

    func show() {
        Output.row("Daemon", version.map { "uprightd \($0.printable)" } ?? provider.rawValue)
        if let rotation = state.rotation { showRows(of: rotation) }
        // With uprightd, the rows for the device and the screen say all that the accelerometer does.
        for kind in state.shownKinds where kind != .accelerometer || state.rotation == nil {
            Output.row(kind.label, state.text(of: kind))
        }
    }

    private func showRows(of rotation: RotationProperties) {
        Output.row("Device", deviceText(rotation))
        Output.row("Screen", screenText(rotation))
        if rotation.supported != .all {
            let edges = SensorOrientation.allCases.filter {
                rotation.supported.allows(InterfaceOrientation($0, panel: state.panel ?? .detect()))
            }
            Output.row(
                "Allowed",
                "only as for a device that is " + edges.map { pose(at: $0).description }.alternatives)
        }
        let locker = lockProgram.map { ", by \($0.printable)" } ?? ""
        Output.row("Locked", rotation.isLocked ? "yes".styled(.yellow) + locker : "no")
        for restriction in restrictions {
            Output.row(restriction.isSetAside ? "Set aside" : "Restricted to", restriction.description)
        }
    }

    private func pose(at edge: SensorOrientation) -> CasePose {
        CasePose(panelEdge: edge, upright: state.panelOrientation)
    }

    private func deviceText(_ rotation: RotationProperties) -> String {
        guard state.has(.accelerometer) else { return "no accelerometer" }
        guard let pose = rotation.devicePose(on: state.panel, upright: state.panelOrientation) else {
            return "no reading yet"
        }
        guard case .edgeUp = pose else { return pose.description }
        let leans: [Tilt?: String] = [.tiltedUp: ", leaning back", .tiltedDown: ", leaning forward"]
        return pose.description + leans[state.tilt, default: ""]
    }

    private func screenText(_ rotation: RotationProperties) -> String {
        let edge = rotation.screen(on: state.panel)
        let shape = InterfaceOrientationMask.landscape.allows(rotation.interface) ? "landscape" : "portrait"
        let isAsHeld = edge == rotation.deviceEdge(on: state.panel)
        return shape + (isAsHeld ? ", as the device is held" : ", for a device that is \(pose(at: edge))")
            + (rotation.isFollowed ? "" : " (but no desktop is following)")
    }
}
