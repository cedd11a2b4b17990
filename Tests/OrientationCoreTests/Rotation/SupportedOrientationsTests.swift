import OrientationCore
import Testing

struct SupportedOrientationsTests {
    struct Case: Sendable {
        var restrictions: [InterfaceOrientationMask]
        var defaults: InterfaceOrientationMask = .all
        var allowsOverriding: Bool = true
        var mask: InterfaceOrientationMask
        var isConflict: Bool = false
    }

    static let cases: [Case] = [
        Case(restrictions: [], mask: .all),
        Case(restrictions: [], defaults: .portrait, mask: .portrait),
        Case(restrictions: [], defaults: [], mask: .all),
        Case(restrictions: [.landscape, [.portrait, .landscapeLeft]], mask: .landscapeLeft),
        Case(restrictions: [.landscape, .portrait], mask: .all, isConflict: true),
        Case(
            restrictions: [.landscape, .portrait], defaults: .landscape, mask: .landscape, isConflict: true),
        Case(restrictions: [.landscape], defaults: .portrait, mask: .landscape),
        Case(restrictions: [.all], defaults: .portrait, allowsOverriding: false, mask: .portrait),
        Case(
            restrictions: [.landscape], defaults: .portrait, allowsOverriding: false, mask: .portrait,
            isConflict: true),
    ]

    @Test(arguments: cases)
    func restrictionsIntersectOrLeaveTheDefaults(_ example: Case) {
        let supported = SupportedOrientations(
            parties: [example.restrictions], defaults: example.defaults,
            allowsOverriding: example.allowsOverriding)
        #expect(supported.mask == example.mask)
        #expect(supported.isConflict == example.isConflict)
    }
}

private let contests: [([[InterfaceOrientationMask]], InterfaceOrientationMask, [Int])] = [
    ([[.landscape], [.portrait]], .portrait, [0]),
    ([[.landscapeLeft], [.portrait], [.landscape]], .landscapeLeft, [1]),
    ([[.landscape], [[.portrait, .landscapeLeft]]], .landscapeLeft, []),
    // A party at odds with itself asks for the defaults.
    ([[.landscape], [.portrait, .landscapeLeft]], .landscape, [1]),
]

@Test(arguments: contests)
func aLaterPartyWinsAConflict(
    parties: [[InterfaceOrientationMask]], mask: InterfaceOrientationMask, setAside: [Int]
) {
    let supported = SupportedOrientations(parties: parties, defaults: .all, allowsOverriding: true)
    #expect(supported.mask == mask && supported.setAside == setAside)
}

@Test func aLaterPartyThatCannotBeObeyedLeavesTheEarlierInForce() {
    let supported = SupportedOrientations(
        parties: [[.landscapeLeft], [.portrait]], defaults: .landscape, allowsOverriding: false)
    #expect(supported.mask == .landscapeLeft && supported.setAside == [1])
}
