import OrientationCore
import UprightModel

/// Reads an IIO sensor's value files.
struct RawFileSource: PolledSource {
    private var channels: [(file: AttributeFile, convert: Conversion)] = []

    init(_ layout: IIOLayout, _ context: SourceContext) throws(ReadFailure) {
        for (channel, conversion) in zip(layout.polled, try Conversion.all(of: layout.polled, in: context)) {
            channels.append((try AttributeFile(path: layout.device.path(channel.valueAttribute)), conversion))
        }
    }

    func value() throws(ReadFailure) -> Vector {
        try Vector(count: channels.count, value(ofChannel:))
    }

    func value(ofChannel index: Int) throws(ReadFailure) -> Double {
        channels[index].convert(try channels[index].file.number())
    }
}
