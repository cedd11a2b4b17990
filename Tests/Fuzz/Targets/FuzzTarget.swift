import OrientationCore
import UprightSettings
import UprightText
import UprightTraces

/// The parsers, each with what must hold for any input. libFuzzer and the seeded tests share them.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case number, matrix, configuration, trace

    /// Parses the bytes, and says whether the outcome is sound. A trap is a find too.
    package func survives(_ bytes: [UInt8]) -> Bool {
        let text = String(decoding: bytes, as: UTF8.self)
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map(String.init)
        return switch self {
        case .number: Double(decimal: bytes).map { $0.isFinite && Double(decimal: $0.compact) == $0 } ?? true
        case .matrix: (try? MountMatrix(parsing: text)).map(Self.isSound) ?? true
        case .configuration: Self.checkConfiguration(lines)
        case .trace: Self.checkTrace(lines)
        }
    }

    private static func isSound(_ matrix: MountMatrix) -> Bool {
        (try? MountMatrix(parsing: matrix.description)) == matrix
            && matrix.withDerivedThirdRow(sign: .positive).z.length.isNormal
    }

    private static func checkConfiguration(_ lines: [String]) -> Bool {
        var parser = SettingsParser()
        for line in lines {
            let before = parser.settings
            guard let problem = parser.take(line) else { continue }
            guard problem == problem.printable, parser.settings == before else { return false }
        }
        let settings = parser.settings
        return !settings.defaultOrientations.isEmpty && settings.proximityThreshold ?? 1 > 0
            && settings.mountMatrix.map(isSound) ?? true
    }

    private static func checkTrace(_ lines: [String]) -> Bool {
        var parser = TraceParser()
        var classifier = OrientationClassifier()
        var time = -Double.infinity
        do {
            for line in lines {
                guard let sample = try parser.record(from: line)?.sample else { continue }
                guard sample.time.isFinite, sample.time >= time else { return false }
                time = sample.time
                classifier.add(sample)
            }
            try parser.finish()
            return parser.warnings.allSatisfy { "\($0)" == "\($0)".printable }
        } catch {
            return "\(error)" == "\(error)".printable
        }
    }
}
