/// Lines that one of a desktop's files needs.
struct Addition {
    /// What they are for, to follow "To".
    let purpose: String
    let file: ConfigurationFile
    /// As they are shown, to be added by the command or by hand.
    let lines: [String]
    /// The options with which the file starts `autorotate` already, if that is what the lines are for.
    var presentStart: () -> StartOptions? = { nil }
    /// Finds their place in the file. Nil means that the file has the like already.
    let locate: (ConfigurationText) throws(SetupError) -> Insertion?

    /// Nil if there is nothing to add.
    func insertion() throws(SetupError) -> Insertion? {
        try locate(file.read())
    }

    /// Whether the file lacks the lines, or cannot be told to have them.
    var isMissing: Bool {
        do {
            return try insertion() != nil
        } catch {
            return true
        }
    }
}

/// Text to put into a file.
struct Insertion: Equatable {
    /// The bytes that it takes the place of. Mostly there are none.
    var range: Range<Int>
    var text: String
}

/// Why a file is left alone, as a clause.
struct SetupError: Error, Equatable, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }

    static func unparsable(_ cause: String) -> SetupError {
        SetupError("it cannot be parsed: " + cause)
    }
}
