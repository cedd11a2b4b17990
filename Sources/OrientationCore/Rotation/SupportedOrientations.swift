/// What is left when several parties each name the orientations that they support.
///
/// A party's own restrictions intersect, and if nothing is left, it asks for the defaults. Between parties, a later
/// one wins: an earlier one that has nothing in common with those after it is set aside.
package struct SupportedOrientations: Equatable, Sendable {
    /// Never empty.
    package let mask: InterfaceOrientationMask
    /// What the parties that are obeyed have in common. Nil if there are none, so that the defaults stand.
    package private(set) var common: InterfaceOrientationMask?
    /// The positions of the parties that are not obeyed, the latest first.
    package private(set) var setAside: [Int] = []

    /// Whether there are restrictions, and none can be obeyed.
    package var isConflict: Bool { common == nil && !setAside.isEmpty }

    /// - Parameters:
    ///   - parties: The restrictions of each, with the one that restricted last at the end.
    ///   - forbidden: What is never supported, whoever asks. Not all four.
    package init(
        parties: [[InterfaceOrientationMask]], defaults: InterfaceOrientationMask, allowsOverriding: Bool,
        forbidden: InterfaceOrientationMask = []
    ) {
        let possible = InterfaceOrientationMask.all.subtracting(forbidden)
        let defaults = defaults.isDisjoint(with: possible) ? possible : defaults.intersection(possible)
        var left = allowsOverriding ? possible : defaults
        var isAnyObeyed = false
        for (index, restrictions) in parties.enumerated().reversed() where !restrictions.isEmpty {
            let wish = restrictions.reduce(InterfaceOrientationMask.all) { $0.intersection($1) }
            let narrowed = left.intersection(wish.isEmpty ? defaults : wish)
            if !narrowed.isEmpty { left = narrowed }
            if wish.isEmpty || narrowed.isEmpty { setAside.append(index) } else { isAnyObeyed = true }
        }
        common = isAnyObeyed ? left : nil
        mask = common ?? defaults
    }
}
