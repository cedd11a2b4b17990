import OrientationCore
import UprightCommandLine
import UprightText
import UprightTraces

extension Option {
    static let replayHinge: Option = Option("hinge", help: "Detect tablet mode in a two-sensor trace instead")
    static let lidOffset: Option = Option(
        "lid-offset", value: "X,Y,Z", help: "With --hinge, take this off the lid's readings")
    static let baseOffset: Option = Option(
        "base-offset", value: "X,Y,Z", help: "With --hinge, take this off the base's readings")
}

/// Runs `replay --hinge`, and returns false if that is not what was asked for.
func replayHinge(ifAskedBy arguments: Arguments) throws(CommandError) -> Bool {
    func offset(_ option: Option) throws(CommandError) -> Vector {
        guard let text = arguments[option] else { return .zero }
        guard arguments.has(.replayHinge) else { throw .usage(UsageError("\(option.flag) needs --hinge.")) }
        guard let offset = Vector(parsing: text) else {
            throw .usage(
                UsageError("\(option.flag) takes three numbers, such as 0,0,-2.5, not \(text.quoted)."))
        }
        return offset
    }
    let offsets = (try offset(.lidOffset), try offset(.baseOffset))
    guard arguments.has(.replayHinge) else { return false }
    let reader = try TraceReader(arguments, readsBase: true)
    let isJSON = arguments.has(.json)
    do throws(TraceError) {
        var replay = HingeReplay(reader: reader, offsets: offsets)
        while let (time, isTabletMode) = try replay.next() {
            let json: JSON = ["t": JSON(time), "tablet_mode": JSON(isTabletMode)]
            let text = (time.fixed(3) + " s").padded(to: 12) + (isTabletMode ? "tablet" : "laptop")
            Output.line(isJSON ? json.line : text)
        }
        let total: JSON = ["samples_read": JSON(Double(replay.samplesRead))]
        Output.line(isJSON ? total.line : "Samples read: \(replay.samplesRead)")
        for warning in replay.reader.warnings { Output.note("warning: " + warning) }
    } catch {
        throw .failed(error.description)
    }
    return true
}
