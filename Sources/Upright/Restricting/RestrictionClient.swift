import OrientationCore
import UprightClient
import UprightDBus
import UprightProtocol

/// The restriction that an app wants, with nil for none.
struct RestrictionRequest: Sendable {
    let serial: Int
    let mask: InterfaceOrientationMask?
}

/// Says that the request with this serial is in force, or why it is not.
struct RestrictionOutcome: Sendable {
    let serial: Int
    var error: OrientationError?
}

/// Brings each daemon that takes the name into line with the latest request, one call at a time.
final class RestrictionClient: BusClient {
    private enum Service: Equatable {
        case undiscovered
        case unusable(OrientationError)
        case ready(owner: String)
    }

    private weak var connection: Connection?
    private let reason: String
    private let report: (Result<RestrictionOutcome, OrientationError>) -> Void
    private var nameWatch: NameWatch?
    private var rotation: PropertyMirror?
    private var isNameOwned: Bool = false
    private var service: Service = .undiscovered
    private var wanted: RestrictionRequest?
    private var held: (cookie: UInt32, mask: InterfaceOrientationMask)?
    private var isCalling: Bool = false
    private var retry: Retry = .afterRefusal

    init(
        on connection: Connection, reason: String,
        report: @escaping (Result<RestrictionOutcome, OrientationError>) -> Void
    ) {
        self.connection = connection
        self.reason = reason
        self.report = report
        // Made first, so that it hears of a new owner before the mirror does.
        nameWatch = NameWatch(Daemon.rotation.name, on: connection) { [weak self] in
            self?.isNameOwned = $0 != nil
        }
        rotation = PropertyMirror(of: Daemon.rotation, on: connection) { [weak self] in self?.follow($0) }
    }

    func take(_ request: RestrictionRequest) {
        wanted = request
        retry.reset()
        reconcile()
    }

    private func follow(_ event: PropertyMirror.Event) {
        if case .changed = event { return }
        service =
            rotation?.provider.map(Service.ready)
            ?? .unusable(isNameOwned ? .restrictionUnsupported : .serviceUnavailable)
        held = nil
        isCalling = false
        retry.reset()
        reconcile()
    }

    private func reconcile() {
        guard let wanted, !isCalling else { return }
        switch service {
        case .undiscovered:
            break
        case .unusable(let error):
            report(.success(RestrictionOutcome(serial: wanted.serial, error: error)))
        case .ready(let owner):
            switch (held, wanted.mask) {
            case (nil, let mask?):
                call(.restrict, of: owner, [.strings(mask.names), .string(reason)], for: wanted)
            case (let held?, let mask?) where held.mask != mask:
                call(
                    .updateRestriction, of: owner, [.uint32(held.cookie), .strings(mask.names)], for: wanted)
            case (let held?, nil):
                call(.unrestrict, of: owner, [.uint32(held.cookie)], for: wanted)
            default:
                report(.success(RestrictionOutcome(serial: wanted.serial)))
            }
        }
    }

    private func call(
        _ method: Rotation.Method, of owner: String, _ arguments: [Value], for request: RestrictionRequest
    ) {
        isCalling = true
        connection?.call(method.rawValue, of: Daemon.rotation.at(owner), arguments, options: Daemon.untimed) {
            [weak self] reply in
            guard let self, service == .ready(owner: owner) else { return }
            isCalling = false
            switch reply {
            case .success(let results): note(request, cookie: results.first?.asUInt32 ?? held?.cookie)
            case .failure(let error): note(request, refusal: error)
            }
        }
    }

    private func note(_ request: RestrictionRequest, cookie: UInt32?) {
        guard let cookie else {
            return note(request, refusal: BusError(.failed, "The daemon gave no cookie."))
        }
        held = request.mask.map { (cookie, $0) }
        reconcile()
    }

    private func note(_ request: RestrictionRequest, refusal: BusError) {
        if held != nil, refusal.name == .invalidArguments {
            // The daemon no longer knows the cookie, so the restriction has to be made anew.
            held = nil
            return reconcile()
        }
        guard request.serial == wanted?.serial, let connection else { return reconcile() }
        report(.success(RestrictionOutcome(serial: request.serial, error: OrientationError(refusal))))
        retry.schedule(on: connection.loop) { [weak self] in self?.reconcile() }
    }
}
