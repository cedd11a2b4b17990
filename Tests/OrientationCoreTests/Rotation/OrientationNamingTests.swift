import OrientationCore
import Testing

struct OrientationNamingTests {
    @Test(arguments: [
        (SensorOrientation.normal, DeviceOrientation.portrait, DeviceOrientation.landscapeLeft),
        (.leftUp, .landscapeRight, .portrait),
        (.bottomUp, .portraitUpsideDown, .landscapeRight),
        (.rightUp, .landscapeLeft, .portraitUpsideDown),
    ])
    func deviceOrientationDependsOnThePanel(
        edge: SensorOrientation, tall: DeviceOrientation, wide: DeviceOrientation
    ) {
        #expect(DeviceOrientation(edge, tilt: .tiltedUp, panel: .portrait) == tall)
        #expect(DeviceOrientation(edge, tilt: nil, panel: .landscape) == wide)
    }

    @Test func flatOutranksTheEdgeThatWasUp() {
        #expect(DeviceOrientation(.leftUp, tilt: .faceUp, panel: .portrait) == .faceUp)
        #expect(DeviceOrientation(nil, tilt: .faceDown, panel: .portrait) == .faceDown)
        #expect(DeviceOrientation(nil, tilt: .vertical, panel: .portrait) == .unknown)
    }

    @Test(arguments: [
        (DeviceOrientation.portrait, InterfaceOrientation.portrait),
        (.portraitUpsideDown, .portraitUpsideDown),
        (.landscapeLeft, .landscapeRight),
        (.landscapeRight, .landscapeLeft),
    ])
    func theLandscapeNamesAreReversed(device: DeviceOrientation, interface: InterfaceOrientation) {
        #expect(InterfaceOrientation(device) == interface)
        #expect(DeviceOrientation(interface) == device)
        #expect(interface.isPortrait == device.isPortrait)
        #expect(interface.isLandscape == device.isLandscape)
    }

    @Test func eachDeviceOrientationIsOfOneKind() {
        let all = DeviceOrientation.allCases
        #expect(all.filter(\.isPortrait) == [.portrait, .portraitUpsideDown])
        #expect(all.filter(\.isLandscape) == [.landscapeLeft, .landscapeRight])
        #expect(all.filter(\.isFlat) == [.faceUp, .faceDown])
        #expect(all.filter { InterfaceOrientation($0) == nil } == [.unknown, .faceUp, .faceDown])
    }

    @Test(arguments: DeviceOrientation.allCases)
    func theDisplayNameIsTheBusNameInWords(orientation: DeviceOrientation) {
        let words = orientation.displayName.split(separator: " ")
        #expect(words.joined(separator: "-").lowercased() == orientation.rawValue)
        #expect(words.allSatisfy { $0.first?.isUppercase == true })
    }

    @Test(arguments: DeviceOrientation.allCases, DeviceOrientation.allCases)
    func onlyAQuarterTurnHasADirection(from old: DeviceOrientation, to new: DeviceOrientation) {
        let next: [DeviceOrientation: DeviceOrientation] = [
            .portrait: .landscapeRight, .landscapeRight: .portraitUpsideDown,
            .portraitUpsideDown: .landscapeLeft, .landscapeLeft: .portrait,
        ]
        let expected: RotationDirection =
            next[old] == new ? .clockwise : next[new] == old ? .anticlockwise : .unknown
        #expect(RotationDirection(from: old, to: new) == expected)
    }

    @Test func onlyATallerPanelIsPortrait() {
        #expect(PanelShape(width: 800, height: 1280).naturalOrientation == .portrait)
        #expect(PanelShape(width: 1280, height: 800).naturalOrientation == .landscapeRight)
        #expect(PanelShape(width: 720, height: 720) == .landscape)
    }

    @Test func masksNameTheirMembers() {
        #expect(InterfaceOrientationMask.landscape.orientations == [.landscapeLeft, .landscapeRight])
        #expect(InterfaceOrientationMask.all.orientations == InterfaceOrientation.allCases)
        #expect(InterfaceOrientationMask(rawValue: 0xFF) == .all)
        for orientation in InterfaceOrientation.allCases {
            #expect(InterfaceOrientationMask(orientation).orientations == [orientation])
        }
    }
}
