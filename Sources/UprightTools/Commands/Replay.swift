import OrientationCore
import UprightCommandLine
import UprightText
import UprightTraces

extension Command {
    static let replay: Command = Command(
        name: "replay", summary: "Run a recorded trace through the daemon's detector",
        details: """
            FILE is CSV text with the columns t,x,y,z, as 'uprightctl record' writes it.
            The detector sees only the samples that the daemon would have read.
            """,
        options: [.json, .sensitivity, .buffered, .replayHinge, .lidOffset, .baseOffset],
        exclusive: [(.replayHinge, .sensitivity), (.replayHinge, .buffered)], operands: .one("FILE"),
        example: "uprightctl replay --sensitivity steady turn.csv"
    ) { arguments throws(CommandError) in
        if try replayHinge(ifAskedBy: arguments) { return 0 }
        let sensitivity = arguments[.sensitivity].flatMap(Sensitivity.init) ?? .balanced
        let reader = try TraceReader(arguments)
        do throws(TraceError) {
            try play(
                reader, sensitivity: sensitivity, isBuffered: arguments.has(.buffered),
                asJSON: arguments.has(.json))
        } catch {
            throw .failed(error.description)
        }
        return 0
    }
}

extension Option {
    fileprivate static let sensitivity: Option = Option(
        "sensitivity", value: "LEVEL", choices: Sensitivity.allCases.map(\.rawValue),
        help: "quick, balanced (the default) or steady")
    fileprivate static let buffered: Option = Option(
        "buffered", help: "Take every row, as the scans of a buffer")
}

private func play(_ reader: TraceReader, sensitivity: Sensitivity, isBuffered: Bool, asJSON isJSON: Bool)
    throws(TraceError)
{
    var replay = try Replay(reader: reader, sensitivity: sensitivity, isBuffered: isBuffered)
    while let change = try replay.next() {
        let json: JSON = ["t": JSON(change.time), "orientation": JSON(change.orientation.rawValue)]
        Output.line(
            isJSON
                ? json.line : "\((change.time.fixed(3) + " s").padded(to: 11)) \(change.orientation.rawValue)"
        )
    }
    let total: JSON = ["samples_read": JSON(Double(replay.samplesRead))]
    Output.line(isJSON ? total.line : "Samples read: \(replay.samplesRead)")
    for warning in replay.warnings { Output.note("warning: " + warning) }
    if replay.samplesIgnored > 0 {
        Output.note("warning: \(replay.samplesIgnored) of the samples read were ignored as failed reads.")
    }
}
