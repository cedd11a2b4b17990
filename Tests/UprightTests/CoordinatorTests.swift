import Testing
import Upright

@MainActor
struct CoordinatorTests {
    let device: SimulatedDevice = SimulatedDevice()
    let monitor: OrientationMonitor
    let coordinator: InterfaceOrientationCoordinator

    init() {
        monitor = OrientationMonitor(source: .simulated(device))
        coordinator = InterfaceOrientationCoordinator(source: .simulated(device))
    }

    @Test func scopesIntersectAndCanChange() {
        let outer = coordinator.interfaceOrientations(.landscape)
        let inner = coordinator.interfaceOrientations([.portrait, .landscapeLeft])
        #expect(coordinator.supportedOrientations == .landscapeLeft)
        inner.orientations = .all
        #expect(coordinator.supportedOrientations == .landscape)
        outer.end()
        outer.orientations = .portrait
        #expect(coordinator.supportedOrientations == .all)
        inner.end()
    }

    @Test(arguments: [InterfaceOrientationMask.portrait, []])
    func viewsThatDisagreeGetTheDefaults(other: InterfaceOrientationMask) async throws {
        coordinator.defaultOrientations = .portraitUpsideDown
        let scopes = [.landscape, other].map(coordinator.interfaceOrientations)
        try await coordinator.waitUntilApplied()
        #expect(coordinator.supportedOrientations == .portraitUpsideDown)
        #expect(monitor.interface == .portraitUpsideDown)
        for scope in scopes { scope.end() }
    }

    @Test func overridingTheDefaultsCanBeForbidden() {
        coordinator.defaultOrientations = [.portrait, .landscapeLeft]
        let scope = coordinator.interfaceOrientations(.landscape)
        #expect(coordinator.supportedOrientations == .landscape)
        coordinator.allowOverridingDefaultOrientations = false
        #expect(coordinator.supportedOrientations == .landscapeLeft)
        scope.end()
    }

    @Test func aScopeTurnsTheScreenUntilItIsReleased() async throws {
        var scope: InterfaceOrientationScope? = coordinator.interfaceOrientations(.landscapeRight)
        #expect(try await eventually { monitor.interface == scope?.orientations.orientations.first })
        #expect(monitor.current == .portrait)
        scope = nil
        #expect(try await eventually { monitor.interface == .portrait })
    }

    @Test func replacingAViewTurnsTheScreenOnce() async throws {
        let old = coordinator.interfaceOrientations(.landscapeLeft)
        try await coordinator.waitUntilApplied()
        var changes = monitor.changes.makeAsyncIterator()
        old.end()
        let new = coordinator.interfaceOrientations(.landscapeRight)
        #expect(await changes.next(isolation: #isolation)?.interface == .landscapeLeft)
        #expect(await changes.next(isolation: #isolation)?.interface == .landscapeRight)
        new.end()
    }

    @Test func aRestrictionIsNoTurnOfTheDevice() async throws {
        let token = monitor.onRotate { _ in Issue.record("the device was not turned") }
        coordinator.defaultOrientations = .landscape
        try await coordinator.waitUntilApplied()
        #expect(monitor.interface.isLandscape)
        token.cancel()
    }

    @Test func releasingTheCoordinatorLiftsItsDefaults() async throws {
        var other: InterfaceOrientationCoordinator? = .init(source: .simulated(device))
        other?.defaultOrientations = .landscape
        try await other?.waitUntilApplied()
        #expect(monitor.interface.isLandscape)
        other = nil
        #expect(try await eventually { monitor.interface == .portrait })
    }

    @Test func anErrorLastsAsLongAsItsCauseAndTheRestriction() async throws {
        device.error = .notAuthorized
        let tracker = Tracker { _ = coordinator.error }
        let scope = coordinator.interfaceOrientations(.landscape)
        await #expect(throws: OrientationError.notAuthorized) { try await coordinator.waitUntilApplied() }
        #expect(tracker.hasFired)
        device.error = nil
        #expect(coordinator.error == nil && monitor.interface.isLandscape)
        device.error = .serviceUnavailable
        scope.end()
        try await coordinator.waitUntilApplied()
    }

    @Test func theLaterAppWinsAConflictUntilItGivesWay() async throws {
        coordinator.defaultOrientations = .landscape
        try await coordinator.waitUntilApplied()
        let later = InterfaceOrientationCoordinator(source: .simulated(device))
        later.defaultOrientations = .portrait
        try await later.waitUntilApplied()
        await #expect(throws: OrientationError.self) { try await coordinator.waitUntilApplied() }
        #expect(coordinator.isOverruled && !later.isOverruled && monitor.supportedOrientations == .portrait)
        later.defaultOrientations = .all
        try await later.waitUntilApplied()
        #expect(!coordinator.isOverruled && monitor.supportedOrientations == .landscape)
    }

    @Test func anEndedScopeCannotBeActivated() {
        let scope = coordinator.interfaceOrientations(.landscape)
        scope.end()
        scope.isActive = true
        #expect(coordinator.supportedOrientations == .all)
    }

    @Test func aMaskPrintsAsWords() {
        let masks: [InterfaceOrientationMask] = [
            .all, [], [.portrait, .landscape], [.portrait, .landscapeLeft],
        ]
        #expect(masks.map { "\($0)" } == ["all", "none", "portrait, landscape", "portrait, landscape-left"])
    }

    @Test func theSupportedOrientationsAreObservable() {
        let tracker = Tracker { _ = coordinator.supportedOrientations }
        let scope = coordinator.interfaceOrientations(.landscape)
        #expect(tracker.hasFired)
        scope.end()
    }
}
