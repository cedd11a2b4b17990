import OrientationCore
import Testing

/// A portrait panel in a landscape case, which lies flat.
struct SidewaysPanelTests {
    static let sides: [SensorOrientation] = [.leftUp, .rightUp]

    private var state: RotationState = RotationState()

    init() {
        state.update { $0.panel = .portrait }
    }

    @Test(arguments: sides)
    mutating func thePictureStartsUprightAndALockHoldsThat(upright: SensorOrientation) {
        state.update { $0.upright = upright }
        #expect(state.shown == upright && state.onScreen == upright)
    }

    @Test(arguments: sides)
    mutating func ofTwoLandscapesTheUprightOneIsChosen(upright: SensorOrientation) {
        state.update { $0.upright = upright }
        state.update { $0.restrictions = [[.portrait]] }
        state.update { $0.restrictions = [[.landscape]] }
        #expect(state.shown == upright)
    }

    @Test(arguments: sides)
    mutating func withoutAMountingTheLandscapeThatTheDesktopHadIsChosen(edge: SensorOrientation) {
        state.update { $0.screen = edge }
        state.update { $0.restrictions = [[.landscape]] }
        #expect(state.shown == edge)
        state.update { $0.restrictions = [[.portrait]] }
        state.update { $0.screen = .normal }
        state.update { $0.restrictions = [[.landscape]] }
        #expect(state.shown == edge)
    }

    @Test(arguments: zip(sides, sides.reversed()))
    mutating func upsideDownIsOppositeToUpright(upright: SensorOrientation, opposite: SensorOrientation) {
        state.update {
            $0.upright = upright
            $0.allowsUpsideDown = false
        }
        for edge in [upright, .bottomUp, opposite] {
            state.update { $0.posture = Posture(orientation: edge, tilt: .vertical) }
        }
        #expect(state.shown == .bottomUp)
    }
}
