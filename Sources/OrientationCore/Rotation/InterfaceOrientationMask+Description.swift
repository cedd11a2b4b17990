extension InterfaceOrientationMask: CustomStringConvertible {
    /// The members in words, such as "portrait, landscape". The full set is "all", and the empty one "none".
    public var description: String {
        if self == .all || isEmpty { return isEmpty ? "none" : "all" }
        let words = contains(.landscape) ? subtracting(.landscape).names + ["landscape"] : names
        return words.joined(separator: ", ")
    }
}
