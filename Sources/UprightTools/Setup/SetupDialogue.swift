import UprightText

/// What `setup` says and asks.
struct SetupDialogue {
    /// Whether every answer is yes.
    let isUnattended: Bool

    func say(_ text: String) {
        Output.line(Output.fitted(text, margin: 0))
    }

    /// Lines of a file, set apart and never wrapped.
    func show(_ lines: [String]) {
        Output.line()
        for line in lines { Output.line("    " + line.printable) }
        Output.line()
    }

    /// The end of the input is a no.
    func confirm(_ question: String) -> Bool {
        while !isUnattended {
            say(question + " [y/n]")
            guard let answer = readLine()?.trimmed.lowercased() else {
                say("There is no answer. With --yes nothing is asked.")
                return false
            }
            if ["y", "yes", "n", "no"].contains(answer) { return answer.hasPrefix("y") }
        }
        return true
    }
}
