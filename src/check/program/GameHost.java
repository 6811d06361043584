package blackjack.check;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a program many times in one Java machine, because starting one takes longer than a game.
 *
 * <p>Each run has its own class loader, so its static fields start afresh. The checker's side of
 * this conversation is in game_host.rs.
 */
public final class GameHost {
  private static final String START = "\0start";
  private static final String WAITING = "\0waiting\n";
  private static final String SUCCEEDED = "\0succeeded\n";
  private static final String FAILED = "\0failed\n";
  private static final long FLUSH_MILLISECONDS = 100;

  private final String mainClass;
  private final URL[] classPath;
  private final Screen screen = new Screen();
  private final BufferedReader checker =
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

  private GameHost(String mainClass, URL[] classPath) {
    this.mainClass = mainClass;
    this.classPath = classPath;
  }

  /** The arguments are the name of the main class, and then each part of its class path. */
  public static void main(String[] arguments) throws IOException {
    URL[] classPath = new URL[arguments.length - 1];
    for (int index = 0; index < classPath.length; index++) {
      classPath[index] = Paths.get(arguments[index + 1]).toUri().toURL();
    }
    new GameHost(arguments[0], classPath).readLineOrStart();
  }

  /** Returns the checker's next line. If that asks for a new run, starts one, and returns null. */
  private String readLineOrStart() {
    try {
      String line = checker.readLine();
      if (line == null) {
        Runtime.getRuntime().halt(0);
      } else if (line.equals(START)) {
        System.setIn(new Keyboard());
        System.setOut(new PrintStream(screen, false, "UTF-8"));
        System.setErr(new PrintStream(screen, false, "UTF-8"));
        new Thread(this::runAndWait, "main").start();
        return null;
      }
      return line;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private void runAndWait() {
    screen.signal(run());
    readLineOrStart();
  }

  /** Runs the program once, and returns the signal for how it ended. */
  private String run() {
    try (URLClassLoader loader =
        new URLClassLoader(classPath, ClassLoader.getSystemClassLoader().getParent())) {
      Thread.currentThread().setContextClassLoader(loader);
      Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
      return SUCCEEDED;
    } catch (InvocationTargetException thrown) {
      return report(thrown.getCause());
    } catch (Throwable error) {
      return report(error);
    }
  }

  /** Prints an error as Java does, without the calls that come from this class. */
  private static String report(Throwable error) {
    StackTraceElement[] calls = error.getStackTrace();
    int count = 0;
    while (count < calls.length && !calls[count].getClassName().contains(".reflect.")) {
      count++;
    }
    error.setStackTrace(Arrays.copyOf(calls, count));
    System.err.print("Exception in thread \"main\" ");
    error.printStackTrace();
    return FAILED;
  }

  /** The output, which is passed on in large pieces, and which a program cannot close. */
  private static final class Screen extends BufferedOutputStream {
    Screen() {
      super(new FileOutputStream(FileDescriptor.out));
      // A program may exit, or hang, before it reads again.
      Runtime.getRuntime().addShutdownHook(new Thread(() -> signal("")));
      TimerTask flush =
          new TimerTask() {
            @Override
            public void run() {
              signal("");
            }
          };
      new Timer(true).schedule(flush, FLUSH_MILLISECONDS, FLUSH_MILLISECONDS);
    }

    /** Sends the checker all that has been printed, and then the text. */
    synchronized void signal(String text) {
      try {
        write(text.getBytes(StandardCharsets.UTF_8));
        flush();
      } catch (IOException checkerHasGone) {
        Runtime.getRuntime().halt(1);
      }
    }

    @Override
    public void close() {}
  }

  /** The input of one run. It tells the checker whenever the program waits for a line. */
  private final class Keyboard extends InputStream {
    private ByteBuffer unread = ByteBuffer.allocate(0);
    private boolean isClosed;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      read(one, 0, 1);
      return Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (isClosed) {
        throw new IOException("Stream closed");
      }
      if (!unread.hasRemaining()) {
        screen.signal(WAITING);
        String line = readLineOrStart();
        // A run that the checker has left in the middle waits for ever.
        while (line == null) {
          LockSupport.park();
        }
        unread = ByteBuffer.wrap((line + "\n").getBytes(StandardCharsets.UTF_8));
      }
      int count = Math.min(length, unread.remaining());
      unread.get(bytes, offset, count);
      return count;
    }

    @Override
    public int available() {
      return unread.remaining();
    }

    @Override
    public void close() {
      isClosed = true;
    }
  }
}
