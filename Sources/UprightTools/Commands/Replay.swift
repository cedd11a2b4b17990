import OrientationCore
import UprightCommandLine
import UprightText
import UprightTraces

extension Command {
    static let replay: Command = Command(
        name: "replay", summary: "Run a recorded trace through the daemon's detector",
        details: """
            FILE is CSV text with the columns t,x,y,z, as 'uprightctl record' writes it.
            Exports of phyphox, Physics Toolbox and Sensor Logger are recognised too. For
            any other layout, give --columns and --axes. A time that is not in seconds
            takes its unit, which is ms, us or ns, as in --columns 5:ms,1,2,3.
            The detector sees only the samples that the daemon would have read.
            """,
        options: [.json, .sensitivity, .buffered, .columns, .axes, .replayHinge, .lidOffset, .baseOffset],
        exclusive: [(.replayHinge, .sensitivity), (.replayHinge, .buffered)], operands: .one("FILE"),
        example: "uprightctl replay --sensitivity steady turn.csv"
    ) { arguments throws(CommandError) in
        let mode = try Replay.Mode(arguments)
        let reader = try TraceReader(arguments, readsBase: arguments.has(.replayHinge))
        do throws(TraceError) {
            try play(Replay(reader: reader, mode), asJSON: arguments.has(.json))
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
    fileprivate static let replayHinge: Option = Option(
        "hinge", help: "Detect tablet mode in a two-sensor trace instead")
    fileprivate static let lidOffset: Option = Option(
        "lid-offset", value: "X,Y,Z", help: "With --hinge, take this off the lid's readings")
    fileprivate static let baseOffset: Option = Option(
        "base-offset", value: "X,Y,Z", help: "With --hinge, take this off the base's readings")
}

extension Replay.Mode {
    fileprivate init(_ arguments: Arguments) throws(CommandError) {
        func offset(_ option: Option) throws(CommandError) -> Vector {
            guard let text = arguments[option] else { return .zero }
            guard arguments.has(.replayHinge) else {
                throw .usage(UsageError("\(option.flag) needs --hinge."))
            }
            guard let offset = Vector(parsing: text) else {
                throw .usage(
                    UsageError("\(option.flag) takes three numbers, such as 0,0,-2.5, not \(text.quoted)."))
            }
            return offset
        }
        let hinge = Self.hinge(lidOffset: try offset(.lidOffset), baseOffset: try offset(.baseOffset))
        let sensitivity = arguments[.sensitivity].flatMap(Sensitivity.init) ?? .balanced
        self = arguments.has(.replayHinge) ? hinge : .turns(sensitivity, isBuffered: arguments.has(.buffered))
    }
}

extension Replay.Change {
    fileprivate var json: JSON {
        switch outcome {
        case .orientation(let orientation): ["t": JSON(time), "orientation": JSON(orientation.rawValue)]
        case .tabletMode(let isTabletMode): ["t": JSON(time), "tablet_mode": JSON(isTabletMode)]
        }
    }

    fileprivate var text: String {
        let name =
            switch outcome {
            case .orientation(let orientation): orientation.rawValue
            case .tabletMode(let isTabletMode): isTabletMode ? "tablet" : "laptop"
            }
        return "\((time.fixed(3) + " s").padded(to: 11)) \(name)"
    }
}

private func play(_ replay: consuming Replay, asJSON isJSON: Bool) throws(TraceError) {
    while let change = try replay.next() { Output.line(isJSON ? change.json.line : change.text) }
    let total: JSON = ["samples_read": JSON(Double(replay.samplesRead))]
    Output.line(isJSON ? total.line : "Samples read: \(replay.samplesRead)")
    for warning in replay.warnings { Output.note("warning: " + warning) }
    if replay.samplesIgnored > 0 {
        Output.note("warning: \(replay.samplesIgnored) of the samples read were ignored as failed reads.")
    }
}
