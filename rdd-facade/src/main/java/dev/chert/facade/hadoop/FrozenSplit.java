package dev.chert.facade.hadoop;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.util.ReflectionUtils;

/** An input split of either API, which is Writable but not Serializable. */
final class FrozenSplit implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Class<? extends Writable> type;
  private final byte[] bytes;

  FrozenSplit(Writable split) {
    type = split.getClass();
    bytes = WritableUtils.toByteArray(split);
  }

  Writable thaw(Configuration conf) throws IOException {
    Writable split = ReflectionUtils.newInstance(type, conf);
    try (DataInputBuffer in = new DataInputBuffer()) {
      in.reset(bytes, bytes.length);
      split.readFields(in);
    }
    return split;
  }
}
