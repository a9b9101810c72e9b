@import com.example.blog.*
@import java.util.List
@param jakarta.servlet.http.HttpServletRequest request
@param List<Link> newestPosts
@param List<Link> mostRead
@param List<Comment> newestComments
@param List<TagCount> tags
@param String slug
@param Article article
@param List<Comment> comments
!{Post post = article.post();}
@template.layout(request = request, newestPosts = newestPosts, mostRead = mostRead, newestComments = newestComments, tags = tags, title = post.title(), content = @`
  <article>
    <h1>${post.title()}</h1>
    <p class="about">
      @if(!post.published())<strong>Draft</strong>@endif
      <span>${post.authorName()}</span>
      @template.day(post.written())
      <span>Views: ${post.views()}</span>
      @for(String name : article.tags())<a href="/tags/${name}">${name}</a>@endfor
    </p>
    @for(String paragraph : post.paragraphs())<p>${paragraph}</p>@endfor
  </article>
  <section>
    <h2>Comments: ${comments.size()}</h2>
    @for(Comment comment : comments)<blockquote>
      <p class="about">
        <span>${comment.authorName()}</span>
        @template.day(comment.written())
      </p>
      <p>${comment.body()}</p>
    </blockquote>@endfor
  </section>
  @if(request.getRemoteUser() != null)
  <form action="/posts/${slug}/comments" method="post">@template.token(request)
    <label>Your comment <textarea name="body" required maxlength="1000"></textarea></label>
    <button>Send</button>
  </form>
  @endif
`)
