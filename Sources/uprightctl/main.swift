import UprightLinux
import UprightTools

Process.exit(Uprightctl.run(Process.arguments()))
