import UprightLinux

/// What /proc says of a process. All of it is outside text, and empty if this user may not see it.
struct ProcessRecord {
    /// A process id, or "self".
    let id: String

    var arguments: [String] { strings(in: "cmdline") }

    /// Its parent, and so on up.
    var ancestors: [ProcessRecord] {
        Array(sequence(first: self, next: \.parent).dropFirst().prefix(32))
    }

    /// A variable as it was when the process started.
    func environment(_ name: String) -> String? {
        strings(in: "environ").first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }

    private var parent: ProcessRecord? {
        // "pid (name) state ppid ...", where the name can hold anything.
        let fields = strings(in: "stat").first?.split(separator: ")").last?.split(separator: " ")
        return fields?.dropFirst().first.map { ProcessRecord(id: String($0)) }
    }

    /// The strings in a file's first 64 kB, each of which ends in a zero byte.
    private func strings(in file: String) -> [String] {
        var bytes = [UInt8](repeating: 0, count: 65536)
        let count = (try? FileDescriptor(path: "/proc/\(id)/\(file)").read(into: &bytes)) ?? 0
        return bytes.prefix(count).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
    }
}

extension ClientProcess {
    var record: ProcessRecord? { processID.map { ProcessRecord(id: String($0)) } }
}
