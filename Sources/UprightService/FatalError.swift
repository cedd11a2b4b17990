/// Why the daemon cannot go on, and what to do about it.
struct FatalError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}
