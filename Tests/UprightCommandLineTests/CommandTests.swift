import Testing

@testable import UprightCommandLine

private let speed = Option("speed", value: "LEVEL", choices: ["fast", "slow"], help: "How fast")
private let quiet = Option("quiet", letter: "q", help: "Say nothing")
private let play = Command(
    name: "play", summary: "Play it", options: [speed, quiet], exclusive: [(speed, quiet)],
    operands: .one("FILE"), example: "tool play a.csv"
) { _ in 0 }
private let tool = Command(name: "tool", summary: "Do things", subcommands: [play], example: "tool play") {
    _ in 0
}

@Test(arguments: [["play", "--speed=FAST", "a"], ["--speed", "fast", "play", "a"]])
func optionsMayStandOnEitherSideOfTheCommand(words: [String]) throws {
    var invocation = "tool"
    let (command, arguments) = try tool.parse(words, invocation: &invocation)
    #expect(command.name == "play" && invocation == "tool play")
    #expect(arguments[speed] == "fast" && arguments.operand == "a")
}

@Test(arguments: [
    (["paly"], "unknown command \"paly\". Did you mean play?"),
    (["play"], "FILE is missing, as in: tool play a.csv"),
    (["play", "a", "quiet"], "unexpected \"quiet\". Did you mean --quiet?"),
    (["play", "-q", "--speed=slow", "a"], "--speed and --quiet exclude each other."),
    (["play", "--speed=solw", "a"], "unknown speed \"solw\". Did you mean slow? Choose from fast or slow."),
])
func theDefinitionRefusesAWrongLine(words: [String], message: String) {
    var invocation = "tool"
    #expect(throws: CommandError.usage(UsageError(message))) {
        try tool.parse(words, invocation: &invocation)
    }
}

@Test func helpNeedsNoOperand() throws {
    var invocation = "tool"
    let (command, arguments) = try tool.parse(["help", "play"], invocation: &invocation)
    #expect(arguments.has(.help))
    #expect(
        command.help(invocation: invocation).hasPrefix(
            "Usage: tool play [OPTION...] FILE\n\nPlay it.\n\nOptions:\n"))
}
