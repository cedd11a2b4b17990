import OrientationCore
import UprightDBus

/// `org.upright.Diagnostics1`: what the daemon found and is doing, and live samples.
package enum Diagnostics {
    package static let endpoint: Endpoint = Endpoint(
        name: Rotation.busName, path: "/org/upright/Diagnostics1", interface: "org.upright.Diagnostics1")

    /// Live samples a second, at most.
    package static let sampleRate: Double = 25
    /// The signal that carries a `LiveSample`.
    package static let sampleSignal: String = "Sample"

    package enum Method: String, CaseIterable, Sendable {
        case listSensors = "ListSensors"
        case getStatus = "GetStatus"
        case declareViewer = "DeclareViewer"
        case startSamples = "StartSamples"
        case stopSamples = "StopSamples"
        case startHingeSamples = "StartHingeSamples"
        case stopHingeSamples = "StopHingeSamples"

        fileprivate var member: Interface.Member {
            switch self {
            case .listSensors: .init(rawValue, outputs: [.init("sensors", "aa{sv}")])
            case .getStatus: .init(rawValue, outputs: [.init("status", "a{sv}")])
            case .declareViewer, .startSamples, .stopSamples, .startHingeSamples, .stopHingeSamples:
                .init(rawValue)
            }
        }
    }

    package static let interface: Interface = Interface(
        endpoint.interface, methods: Method.allCases.map(\.member),
        signals: [
            .init(
                sampleSignal, outputs: [.init("time", "d"), .init("panel", "(ddd)"), .init("chip", "(ddd)")]),
            HingeSample.member,
        ])

    /// The arguments of the `Sample` signal.
    package struct LiveSample: Equatable, Sendable {
        /// In the panel's axes, as the classifier gets it. The time is in seconds since boot.
        package var sample: Sample
        /// The same reading before the mount matrix.
        package var chip: Vector

        package init(sample: Sample, chip: Vector) {
            self.sample = sample
            self.chip = chip
        }

        package init?(_ arguments: [Value]) {
            let vectors = arguments.dropFirst().compactMap(Vector.init)
            guard let time = arguments.first?.asDouble, vectors.count == 2 else { return nil }
            self.init(sample: Sample(time: time, acceleration: vectors[0]), chip: vectors[1])
        }

        package var arguments: [Value] {
            [.double(sample.time), sample.acceleration.value, chip.value]
        }
    }
}
