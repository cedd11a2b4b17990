import Glibc

extension FileDescriptor {
    /// Connects to a Unix stream socket. Neither this nor reading waits.
    package convenience init(connectingTo path: String) throws(Errno) {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        guard path.utf8.count < MemoryLayout.size(ofValue: address.sun_path) else {
            throw Errno(ENAMETOOLONG)
        }
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8) }
        let type = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue)
        self.init(owning: try systemCall { socket(AF_UNIX, type, 0) })
        try systemCall {
            withUnsafeBytes(of: address) {
                connect(rawValue, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
            }
        }
    }

    /// Writes a short text to a socket. If the peer has gone, that is an error and not a SIGPIPE.
    package func send(_ text: String) throws(Errno) {
        try systemCall { Glibc.send(rawValue, text, text.utf8.count, Int32(MSG_NOSIGNAL)) }
    }
}
