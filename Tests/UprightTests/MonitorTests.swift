import Testing
import Upright

@MainActor
struct MonitorTests {
    let device: SimulatedDevice = SimulatedDevice()
    let monitor: OrientationMonitor

    init() {
        monitor = OrientationMonitor(source: .simulated(device))
    }

    @Test(arguments: DeviceOrientation.allCases)
    func theFirstValueNeedsNoTurn(orientation: DeviceOrientation) {
        device.orientation = orientation
        #expect(monitor.current == (orientation == .unknown ? .portrait : orientation))
        #expect(monitor.interface == InterfaceOrientation(orientation) ?? .portrait)
    }

    @Test func anUnknownOrientationIsDerivedFromTheInterface() {
        device.orientation = .landscapeLeft
        device.orientation = .unknown
        #expect(monitor.interface == .landscapeRight)
        #expect(monitor.current == .landscapeLeft)
    }

    @Test(arguments: [false, true])
    func aHandlerHearsEachTurnUntilCancelled(initial: Bool) {
        var heard: [DeviceOrientation] = []
        var directions: [RotationDirection] = []
        let token = monitor.onRotate(initial: initial) {
            heard.append($0)
            directions.append(monitor.lastRotation)
        }
        for turn: DeviceOrientation in [.landscapeRight, .landscapeRight, .portrait, .faceUp] {
            device.orientation = turn
        }
        token.cancel()
        device.orientation = .portrait
        #expect(heard == (initial ? [.portrait] : []) + [.landscapeRight, .portrait, .faceUp])
        #expect(directions.suffix(3) == [.clockwise, .anticlockwise, .unknown])
    }

    @Test func aHandlerMayTurnTheDeviceAndCancelAnother() {
        var heard: [DeviceOrientation] = []
        var third: RotationToken?
        let first = monitor.onRotate { _ in
            third?.cancel()
            device.orientation = .faceUp
        }
        let second = monitor.onRotate { heard.append($0) }
        third = monitor.onRotate { _ in Issue.record("a cancelled handler ran") }
        device.orientation = .landscapeLeft
        #expect(heard == [.landscapeLeft, .faceUp])
        first.cancel()
        second.cancel()
    }

    @Test func theSequenceStartsWithThePresentAndOutlastsErrors() async {
        let changes = monitor.changes
        device.orientation = .landscapeRight
        device.error = .serviceUnavailable
        device.error = nil
        device.orientation = .faceDown
        var seen: [OrientationChange] = []
        for await change in changes.prefix(3) { seen.append(change) }
        #expect(seen.map(\.device) == [.portrait, .landscapeRight, .faceDown])
        #expect(seen.map(\.interface) == [.portrait, .landscapeLeft, .landscapeLeft])
        #expect(seen.map(\.rotation) == [.unknown, .clockwise, .unknown])
    }

    @Test func theSensorIsClaimedFromTheFirstTokenToTheLast() {
        #expect(!device.isClaimed)
        let tokens = [monitor.onRotate { _ in }, monitor.onRotate { _ in }]
        tokens[0].cancel()
        tokens[0].cancel()
        #expect(device.isClaimed)
        tokens[1].cancel()
        #expect(!device.isClaimed)
    }

    @Test func leavingALoopReleasesTheSensor() async throws {
        for await _ in monitor.changes {
            #expect(device.isClaimed)
            break
        }
        #expect(try await eventually { !device.isClaimed })
    }

    @Test func aTokenKeepsItsMonitorAndNothingElseDoes() async throws {
        var heard: [DeviceOrientation] = []
        var token: RotationToken? = OrientationMonitor(source: .simulated(device)).onRotate {
            heard.append($0)
        }
        device.orientation = .faceUp
        #expect(token != nil && heard == [.faceUp])
        token = nil
        #expect(OrientationMonitor(source: .simulated(device)).current == .faceUp)
        #expect(try await eventually { !device.isClaimed })
    }

    @Test func observersWakeOnlyForWhatTheyRead() {
        let current = Tracker { _ = monitor.current }
        let interface = Tracker { _ = monitor.interface }
        let error = Tracker { _ = monitor.error }
        device.orientation = .faceUp
        #expect([current, interface, error].map(\.hasFired) == [true, false, false])
        device.error = .notAuthorized
        #expect([interface, error].map(\.hasFired) == [false, true])
    }

    @Test func anObserverIsNotLeftBehindWhenTheLastTokenEnds() {
        let token = monitor.onRotate { _ in }
        let before = Tracker { _ = monitor.current }
        token.cancel()
        #expect(before.hasFired)
        let after = Tracker { _ = monitor.current }
        device.orientation = .faceUp
        #expect(after.hasFired)
    }

    @Test func aLockHoldsTheInterfaceAndIsObservable() {
        var heard: [InterfaceOrientation] = []
        let token = monitor.onInterfaceRotate { heard.append($0) }
        let tracker = Tracker { _ = monitor.isLocked }
        device.isLocked = true
        device.orientation = .landscapeLeft
        #expect(tracker.hasFired && monitor.isLocked && heard.isEmpty)
        device.isLocked = false
        #expect(heard == [.landscapeRight])
        token.cancel()
    }

    @Test func anErrorKeepsTheLastValues() async {
        #expect(monitor.current == .portrait)
        device.error = .serviceUnavailable
        device.orientation = .faceUp
        #expect(monitor.current == .portrait)
        await #expect(throws: OrientationError.serviceUnavailable) { try await monitor.waitUntilReady() }
        device.error = nil
        #expect(monitor.current == .faceUp && monitor.error == nil)
    }

    @Test func tabletModeWakesItsOwnObserversAndIsFalseAfterAnError() {
        let (mode, pose) = (Tracker { _ = monitor.isTabletMode }, Tracker { _ = monitor.current })
        device.isTabletMode = true
        #expect(mode.hasFired && !pose.hasFired && monitor.isTabletMode)
        device.error = .serviceUnavailable
        #expect(!monitor.isTabletMode)
    }

    @Test func thePropertyWrapperFollowsTheSharedMonitor() async throws {
        @MainActor struct View {
            @Orientation var orientation: DeviceOrientation
        }
        let original = OrientationMonitor.shared
        OrientationMonitor.shared = monitor
        var view: View? = View()
        OrientationMonitor.shared = original
        let tracker = Tracker { _ = view?.orientation }
        device.orientation = .landscapeLeft
        #expect(tracker.hasFired)
        #expect(view?.orientation == .landscapeLeft)
        #expect(view?.$orientation === monitor)
        view = nil
        #expect(try await eventually { !device.isClaimed })
    }

    @Test(arguments: ["", "nonsense", "unix:", "unix:path=/dev/null/\u{1B}[2J", "unix:path=\0"])
    func aBadAddressIsAPrintableError(address: String) async {
        let monitor = OrientationMonitor(source: .bus(address: address))
        try? await monitor.waitUntilReady()
        guard case .busUnavailable(let cause) = monitor.error else {
            Issue.record("the error is \(String(describing: monitor.error))")
            return
        }
        #expect(!cause.isEmpty && cause.utf8.allSatisfy { $0 >= 0x20 })
        #expect(monitor.current == DeviceOrientation(monitor.interface))
    }
}
