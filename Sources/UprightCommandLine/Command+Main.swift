import UprightLinux
import UprightText

extension Command {
    /// Runs the process's command line, and exits.
    /// - Parameter report: Writes a line of an error's message.
    package func main(version: String, report: (String) -> Void = StandardStream.error.print) -> Never {
        Process.surviveFailedWrites()
        var invocation = name
        do throws(CommandError) {
            let (command, arguments) = try parse(Process.arguments(), invocation: &invocation)
            guard arguments.has(.help) || arguments.has(.version) else {
                Process.exit(try command.run(arguments))
            }
            let text = arguments.has(.help) ? command.help(invocation: invocation) : "\(name) \(version)"
            do {
                try StandardStream.output.write(text + "\n")
            } catch {
                if error != .brokenPipe { throw .failed("cannot write the output: \(error).") }
            }
            Process.exit(0)
        } catch {
            report("\(invocation): \(error)")
            guard case .usage = error else { Process.exit(1) }
            report("Try '\(invocation) --help'.")
            Process.exit(2)
        }
    }

    /// Finds the command that the words name, adds its name to `invocation`, and checks the rest against it.
    func parse(_ words: [String], invocation: inout String) throws(CommandError) -> (Command, Arguments) {
        // Options may come before the command, as in "uprightctl --json status".
        let theirs = subcommands.flatMap(\.options)
        let valued = theirs.filter { $0.valueName != nil }.map(\.flag)
        let place = words.indices.first {
            !words[$0].hasPrefix("-") && !($0 > 0 && valued.contains(words[$0 - 1]))
        }
        guard let place, !subcommands.isEmpty else {
            do {
                let arguments = try Arguments(words, options: options + theirs)
                if !arguments.has(.help), !arguments.has(.version) { try check(arguments) }
                return (self, arguments)
            } catch {
                throw .usage(error)
            }
        }
        var rest = words
        let word = rest.remove(at: place)
        if word == "help" { return try parse(rest.prefix(1) + ["--help"], invocation: &invocation) }
        guard let command = subcommands.first(where: { $0.name == word }) else {
            throw .usage(UsageError(unknown: "command", word, among: subcommands.map(\.name)))
        }
        invocation += " " + word
        return try command.parse(rest, invocation: &invocation)
    }

    private func check(_ arguments: Arguments) throws(UsageError) {
        for (one, other) in exclusive where arguments.has(one) && arguments.has(other) {
            throw UsageError("\(one.flag) and \(other.flag) exclude each other.")
        }
        var given = ArraySlice(arguments.operands + arguments.trailing)
        switch operands {
        case .custom, .list: return
        case .none: break
        case .one(let operand):
            if (given.popFirst() ?? "").isEmpty {
                throw UsageError("\(operand) is missing, as in: \(example)")
            }
        }
        guard let extra = given.first else { return }
        let flag = Spelling.suggestion(for: extra, among: options.map(\.name))
        throw UsageError("unexpected \(extra.quoted).\(flag.map { " Did you mean --\($0)?" } ?? "")")
    }
}
