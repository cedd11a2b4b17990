import OrientationCore
import UprightModel
import UprightSettings

/// A sensor of the machine.
package enum Part: Int, CaseIterable, Sendable {
    case lid, base, hinge, light, proximity, compass

    var kind: SensorKind {
        switch self {
        case .lid, .base: .accelerometer
        case .hinge: .hinge
        case .light: .light
        case .proximity: .proximity
        case .compass: .compass
        }
    }
}

/// How a sensor and its driver behave when they are sound.
package enum Build: CaseIterable, Sendable {
    /// Polled, with noise in its last digits.
    case noisy
    /// Polled, and the same at rest.
    case quiet
    /// Polled and noisy. Each read sleeps for ten of the chip's periods, as in ST's drivers.
    case sleeping
    /// It fills a buffer with noisy scans, and refuses raw reads meanwhile.
    case streaming
    /// The same, but each raw read takes half a second at any rate, as in stk8312's driver.
    case sluggish
    /// It sends only changes through its buffer, and has raw files too.
    case hub
    /// It streams through a helper, and has no raw files.
    case dsp

    var hasNoise: Bool { self == .noisy || self == .sleeping || refusesRawReads }

    /// Whether it does so while its buffer runs.
    var refusesRawReads: Bool { self == .streaming || self == .sluggish }

    /// The time that reading the raw files takes, at a rate in hertz.
    func readTime(at rate: Double) -> Duration {
        self == .sleeping ? Duration(seconds: 10 / rate) : self == .sluggish ? .milliseconds(500) : .zero
    }

    /// The m/s² in an accelerometer's last digit. A chip is quiet because it is coarse.
    var digit: Double { self == .quiet ? 0.153 : 0.01 }

    var methods: [SensorReport.Method] {
        switch self {
        case .noisy, .quiet, .sleeping: [.polling]
        case .streaming, .sluggish, .hub: [.buffer, .polling]
        case .dsp: [.buffer]
        }
    }

    var period: Duration {
        switch self {
        case .noisy, .quiet, .sleeping: .milliseconds(20)
        case .streaming, .sluggish: .milliseconds(40)
        case .hub, .dsp: .milliseconds(100)
        }
    }
}

/// What can go wrong with a sensor.
package enum Fault: Equatable, Sendable {
    /// The chip keeps its last value.
    case frozen
    case frozenAxis(Int)
    case zeros
    /// The chip gives random values.
    case garbage
    /// Every call to the driver fails.
    case errors
    /// Its firmware has died: the buffer is silent without an error, and the raw files fail.
    case mute
    /// A read of the raw files does not return.
    case hanging
    // Each of the rest leaves one of two witnesses sound.
    case silentBuffer
    case nonsenseBuffer
    case staleFiles

    var isInBuffer: Bool { self == .silentBuffer || self == .nonsenseBuffer }
}

/// The hardware and the system of one simulation.
package struct Machine: Sendable {
    package var parts: [Part: Build]
    package var hasLogind: Bool

    package init(_ parts: [Part: Build], hasLogind: Bool = true) {
        self.parts = parts
        self.hasLogind = hasLogind
    }

    /// The parts that the hinge's angle comes from.
    var hingeParts: [Part] { parts[.hinge] != nil ? [.hinge] : parts[.base] != nil ? [.lid, .base] : [] }

    /// As `calibrate --hinge` leaves them.
    var settings: Settings {
        var settings = Settings()
        settings.hinge.baseMatrix = .identity
        settings.isHingeChecked = true
        return settings
    }
}

extension Machine: CustomStringConvertible {
    package var description: String {
        let list = Part.allCases.compactMap { part in parts[part].map { ".\(part): .\($0)" } }
        return "Machine([\(list.joined(separator: ", "))], hasLogind: \(hasLogind))"
    }
}
