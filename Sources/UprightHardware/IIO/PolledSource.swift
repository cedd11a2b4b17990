/// Reads an IIO sensor's value files.
final class PolledSource<Value: Measurement>: SampleSource {
    private var channels: [(file: AttributeFile, convert: Conversion)] = []

    init(_ run: IIORun) throws(ReadFailure) {
        for (channel, conversion) in zip(
            run.layout.polled, try Conversion.all(of: run.layout.polled, in: run))
        {
            channels.append(
                (try AttributeFile(path: run.layout.device.path(channel.valueAttribute)), conversion))
        }
    }

    func read(at time: Double) throws(ReadFailure) -> Value? {
        try Value(channels: read(channel:))
    }

    func read(channel index: Int) throws(ReadFailure) -> Double {
        channels[index].convert(try channels[index].file.number())
    }
}
