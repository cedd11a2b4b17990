import Observation
import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol
import UprightText

/// Keeps the screen to the orientations that an app and its views support.
///
/// The daemon sees one restriction for the whole app. Changes made in one turn of the main actor reach
/// it as one, so that replacing a view does not turn the screen twice.
@MainActor
@Observable
public final class InterfaceOrientationCoordinator {
    /// A coordinator for the whole app. Replace it before using it, to use another source.
    public static var shared: InterfaceOrientationCoordinator = InterfaceOrientationCoordinator()

    /// What the app supports while no scope is active, or the views disagree. An empty set counts as all.
    ///
    /// With all four, as at first, the app then asks nothing of the daemon.
    public var defaultOrientations: InterfaceOrientationMask = .all {
        didSet { scheduleUpdate() }
    }

    /// Whether a view may support what ``defaultOrientations`` does not. It is true at first.
    public var allowOverridingDefaultOrientations: Bool = true {
        didSet { scheduleUpdate() }
    }

    /// What all of the app's views support, or else the defaults. Other apps can narrow the screen further.
    public var supportedOrientations: InterfaceOrientationMask { supported.mask }

    /// Why the app's restriction is not in force, or nil if it is, or if there is none.
    public private(set) var error: OrientationError?

    /// Whether the daemon has the app's restriction but does not obey it, because a later app's restriction
    /// or the configuration leaves no orientation in common. ``error`` is then ``OrientationError/failed(_:)``.
    public var isOverruled: Bool { error == Self.overruled }

    private static let overruled: OrientationError = .failed(
        "Another app's restriction, or the configuration, leaves no orientation in common with this one.")

    private var scopes: [Int: InterfaceOrientationMask] = [:]

    private let source: OrientationSource
    private let reason: String
    @ObservationIgnored private var channel: Channel?
    @ObservationIgnored private var request: DeviceRequest = (0, ClientRequest())
    @ObservationIgnored private var requested: InterfaceOrientationMask?
    @ObservationIgnored private var isUpdateDue: Bool = false
    @ObservationIgnored private var wasConflict: Bool = false
    /// Nil once the latest request has been answered.
    @ObservationIgnored private var waiters: [AsyncStream<Void>.Continuation]?
    @ObservationIgnored private var lastKey: Int = 0

    /// Creates a coordinator. It is connected only while it has something to ask for.
    ///
    /// - Parameters:
    ///   - source: Where the daemon is.
    ///   - reason: What `uprightctl status` shows, cut to 256 bytes. By default, the program's name.
    public init(source: OrientationSource = .systemBus, reason: String? = nil) {
        self.source = source
        let program = Files.lastComponent(of: CommandLine.arguments.first ?? "")
        var text = String((reason ?? program).prefix(Rotation.reasonLength)).printable
        while text.utf8.count > Rotation.reasonLength { text.removeLast() }
        self.reason = text
    }

    /// Says which orientations a view supports, for as long as the scope is kept.
    ///
    /// The scope keeps the coordinator alive.
    public func interfaceOrientations(_ orientations: InterfaceOrientationMask) -> InterfaceOrientationScope {
        lastKey += 1
        let change: @MainActor (InterfaceOrientationMask?) -> Void = { [self, key = lastKey] mask in
            scopes[key] = mask
            scheduleUpdate()
        }
        change(orientations)
        return InterfaceOrientationScope(
            orientations, registration: Registration { change(nil) }, onChange: change)
    }

    /// Holds a scope while `body` runs, and ends it however `body` ends.
    ///
    /// It does not wait for the daemon. Call ``waitUntilApplied()`` in `body` for that.
    public func withInterfaceOrientations<Result>(
        _ orientations: InterfaceOrientationMask, _ body: @MainActor () async throws -> Result
    ) async rethrows -> Result {
        let scope = interfaceOrientations(orientations)
        defer { scope.end() }
        return try await body()
    }

    /// Waits until the daemon has answered the changes made so far, or until the task is cancelled.
    ///
    /// - Throws: ``error``, if there is one. The coordinator keeps trying all the same.
    public func waitUntilApplied() async throws(OrientationError) {
        // Before Swift 6.2, a scope that was just released has yet to end.
        OrientationEvents.deliverPending()
        update()
        for await _ in AsyncStream(Void.self, { waiters?.append($0) ?? $0.finish() }) {}
        if let error { throw error }
    }

    private var supported: SupportedOrientations {
        SupportedOrientations(
            parties: [Array(scopes.values)], defaults: defaultOrientations,
            allowsOverriding: allowOverridingDefaultOrientations)
    }

    private func scheduleUpdate() {
        guard !isUpdateDue else { return }
        isUpdateDue = true
        // Posted twice, so as to come after the scopes that are released later in this turn.
        OrientationEvents.post { [weak self] in OrientationEvents.post { [weak self] in self?.update() } }
    }

    private func update() {
        isUpdateDue = false
        let supported = supported
        if supported.isConflict, !wasConflict {
            Log.warning("Upright: the views have no orientation in common. Using the app's defaults.")
        }
        wasConflict = supported.isConflict
        // A view that names all four means it, even where the system's defaults are fewer.
        let isIndifferent = supported.mask == .all && (scopes.isEmpty || supported.isConflict)
        let mask = isIndifferent ? nil : supported.mask
        guard mask != requested else { return }
        requested = mask
        request = (request.serial + 1, ClientRequest(restriction: mask.map { .init($0) }, reason: reason))
        waiters = waiters ?? []
        channel = channel ?? source.connect { [weak self] in self?.receive($0) }
        channel?.send(request)
    }

    private func receive(_ report: DeviceReport) {
        guard report.serial == request.serial else { return }
        var failure: OrientationError?
        if let mask = requested {
            failure =
                report.error
                ?? (report.rotation?.supported.isSubset(of: mask) == false ? Self.overruled : nil)
        } else {
            // Whatever went wrong, leaving the bus ends the restriction.
            channel?.registration.end()
            channel = nil
        }
        for waiter in waiters ?? [] { waiter.finish() }
        waiters = nil
        if error != failure { error = failure }
    }
}
