import Testing
import UprightCommandLine

private let verbose = Option("verbose", letter: "v", help: "")
private let replace = Option("replace", letter: "r", help: "")
private let config = Option("config", value: "PATH", help: "")
private let options = [verbose, replace, config]

@Test(arguments: [["-vr", "--config", "a=b", "x"], ["x", "--verbose", "--config=a=b", "--replace"]])
func flagsComeInAnyOrderAndForm(words: [String]) throws {
    let arguments = try Arguments(words, options: options)
    #expect(arguments.has(verbose) && arguments.has(replace))
    #expect(arguments[config] == "a=b")
    #expect(arguments.operands == ["x"])
}

@Test(arguments: [["-vd30"], ["-vd", "30"]])
func aLettersValueMayBeAttached(words: [String]) throws {
    let duration = Option("duration", letter: "d", value: "SECONDS", help: "")
    #expect(try Arguments(words, options: [verbose, duration])[duration] == "30")
}

@Test func wordsAfterTwoDashesAreLeftAlone() throws {
    let arguments = try Arguments(["-", "--", "-v", "--"], options: options)
    #expect(!arguments.has(verbose))
    #expect(arguments.operands == ["-"])
    #expect(arguments.trailing == ["-v", "--"])
}

@Test(arguments: [
    ("--verbos", "unknown option \"--verbos\". Did you mean --verbose?"),
    ("-config", "unknown option \"-config\". Did you mean --config?"),
    ("--config", "--config needs a value: --config PATH."),
    ("--verbose=1", "--verbose takes no value."),
])
func aWrongFlagIsNamed(word: String, message: String) {
    #expect(throws: UsageError(message)) { try Arguments([word], options: options) }
}
