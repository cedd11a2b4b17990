import OrientationCore
import Testing

extension RotationState {
    /// A portrait panel, so that `leftUp` shows `landscapeLeft`.
    fileprivate init(holding edge: SensorOrientation?) {
        self.init()
        update { $0.panel = .portrait }
        if edge != nil { hold(edge) }
    }

    fileprivate mutating func hold(_ edge: SensorOrientation?, tilt: Tilt = .vertical) {
        update { $0.posture = Posture(orientation: edge, tilt: tilt) }
    }

    fileprivate mutating func restrict(_ masks: InterfaceOrientationMask...) {
        update { $0.restrictions = masks.isEmpty ? [] : [masks] }
    }

    fileprivate mutating func lock() {
        let edge = shown
        update { $0.lock = edge }
    }
}

struct RotationStateTests {
    static let masks: [InterfaceOrientationMask] = (1...15).map(InterfaceOrientationMask.init(rawValue:))

    @Test(arguments: PanelShape.allCases)
    func itStartsAsThePanelWasBuilt(panel: PanelShape) {
        var state = RotationState()
        state.update { $0.panel = panel }
        #expect(state.device == .unknown)
        #expect(state.interface == panel.naturalOrientation)
        #expect(state.lastRotation == .unknown)
        #expect(state.published == nil)
    }

    @Test(arguments: SensorOrientation.allCases, SensorOrientation.allCases)
    func leftAloneItPublishesWhatTheSensorSays(first: SensorOrientation, second: SensorOrientation) {
        var state = RotationState(holding: first)
        state.hold(second)
        #expect(state.published == second)
        #expect(state.interface == InterfaceOrientation(state.device))
    }

    @Test func lyingFlatKeepsTheInterface() {
        var state = RotationState(holding: .normal)
        state.hold(.leftUp)
        state.hold(.leftUp, tilt: .faceUp)
        #expect(state.device == .faceUp)
        #expect(state.interface == .landscapeLeft)
        #expect(state.lastRotation == .unknown)
    }

    @Test func losingTheSensorKeepsTheInterface() {
        var state = RotationState(holding: .leftUp)
        state.update { $0.posture = nil }
        #expect(state.device == .unknown)
        #expect(state.interface == .landscapeLeft)
        #expect(state.published == nil)
    }

    @Test func theLastRotationOutlastsOtherChanges() {
        var state = RotationState(holding: .normal)
        state.hold(.rightUp)
        state.hold(.rightUp, tilt: .tiltedUp)
        state.restrict(.portrait)
        state.update { $0.panel = .landscape }
        #expect(state.lastRotation == .anticlockwise)
    }

    @Test func learningThePanelLateDoesNotTurnThePicture() {
        var state = RotationState(holding: .leftUp)
        state.lock()
        state.update { $0.panel = .landscape }
        #expect(state.published == .leftUp)
        #expect(state.interface == .portrait)
    }

    @Test(arguments: masks, SensorOrientation.allCases)
    func aRestrictionMovesToTheNearestThatItSupports(mask: InterfaceOrientationMask, edge: SensorOrientation)
    {
        var state = RotationState(holding: edge)
        state.restrict(mask)
        let turned = [[0], [1, 3], [2]].map { turns in
            turns.map { SensorOrientation(quarterTurns: edge.quarterTurns + $0) }
                .filter { mask.allows(InterfaceOrientation($0, panel: .portrait)) }
        }
        #expect(turned.first { !$0.isEmpty }?.contains(state.shown) == true)
        #expect(state.published == state.shown)
    }

    @Test(arguments: masks, SensorOrientation.allCases)
    func underARestrictionOnlySupportedTurnsCount(mask: InterfaceOrientationMask, start: SensorOrientation) {
        for edge in SensorOrientation.allCases {
            var state = RotationState(holding: start)
            state.restrict(mask)
            let before = state.interface
            state.hold(edge)
            let upright = InterfaceOrientation(edge, panel: .portrait)
            #expect(state.interface == (mask.allows(upright) ? upright : before))
            #expect(state.device == DeviceOrientation(upright))
        }
    }

    @Test func liftingARestrictionReturnsToTheDevice() {
        var state = RotationState(holding: .normal)
        state.restrict(.landscape)
        state.restrict()
        #expect(state.interface == .portrait)
    }

    @Test func aRestrictionIsPublishedWithoutASensor() {
        var state = RotationState(holding: nil)
        state.restrict(.landscapeRight)
        #expect(state.published == .rightUp)
    }

    @Test func theLockHoldsTheInterfaceAndNotTheDevice() {
        var state = RotationState(holding: .normal)
        state.lock()
        state.hold(.leftUp)
        #expect(state.interface == .portrait)
        #expect(state.device == .landscapeRight)
        #expect(state.lastRotation == .clockwise)
        state.update { $0.lock = nil }
        #expect(state.interface == .landscapeLeft)
    }

    @Test func aRestrictionBeatsTheLockWhileItLasts() {
        var state = RotationState(holding: .normal)
        state.lock()
        state.hold(.rightUp)
        state.restrict(.landscape)
        #expect(state.interface == .landscapeRight)
        state.hold(.leftUp)
        #expect(state.interface == .landscapeRight, "the lock still keeps it from following")
        state.restrict()
        #expect(state.interface == .portrait)
    }
}
